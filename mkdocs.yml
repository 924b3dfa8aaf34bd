site_name: 規則速查
# The books. The plugin reads them itself, so MkDocs only watches this folder.
docs_dir: docs/games

theme:
  name: material
  font: false

plugins:
  - rulebook
