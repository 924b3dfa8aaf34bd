site_name: rulebook
# The books. The plugin reads them itself, so MkDocs only watches this folder.
docs_dir: docs/games
# The offline bundle opens from file://, which needs addresses that end in .html.
use_directory_urls: false

theme:
  name: material
  font: false

plugins:
  - rulebook
