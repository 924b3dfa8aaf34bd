"""What all figures share."""

from rulecalc.core.text import Catalog


class Picture:
    def svg(self, catalog: Catalog) -> str:
        """Return the picture as accessible markup."""
        # Imported late, since the renderer imports every figure.
        from rulecalc.render.figures import draw

        return draw(self, catalog)
