"""Coins as SVG, for both games. Only numbers and fixed words ever go into a picture."""

import colorsys

FELT = "#1f5c46"
HOLLOW = "#174836"
CHALK = "#d5e8df"

# The face, the rim and the radius. The usual coins follow the sizes of United States coins.
_USUAL = {
    1: ("#d98d5b", "#94522b", 22),
    5: ("#b4b6ae", "#74766f", 24),
    10: ("#e9eef3", "#8d99a5", 20),
    25: ("#cdd6df", "#6f7c89", 28),
}


def document(width: int, height: int, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">'
        f'<title>{title}</title><rect width="{width}" height="{height}" rx="12" fill="{FELT}"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def label(x: float, y: float, text: str, size: int = 14, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="{anchor}" fill="{CHALK}">'
        f"{text}</text>"
    )


def coin(value: int, x: float, y: float, animation: str = "") -> str:
    face, rim, radius = _USUAL.get(value) or _alloy(value)
    size = min(18, 2.3 * radius / len(str(value)))
    return (
        f'<g transform="translate({x:g} {y:g})">{animation}'
        f'<circle cx="1.5" cy="2.5" r="{radius}" opacity=".35"/>'
        f'<circle r="{radius}" fill="{face}" stroke="{rim}" stroke-width="1.5"/>'
        f'<circle r="{radius - 3.5}" fill="none" stroke="{rim}" stroke-dasharray="1.2 1.6" '
        'stroke-width="1.5"/>'
        f'<ellipse cx="{-radius / 4:g}" cy="{-radius / 3:.1f}" rx="{radius / 2:g}" '
        f'ry="{radius / 3:.1f}" fill="#fff" opacity=".25"/>'
        f'<text y="{0.36 * size:.1f}" font-size="{size:.1f}" font-weight="bold" fill="#2b2622">'
        f"{value}</text></g>"
    )


def _alloy(value: int) -> tuple[str, str, int]:
    hue = value * 0.381966 % 1  # the golden angle keeps nearby values apart

    def shade(lightness: float) -> str:
        return "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, 0.35)).hex()

    return shade(0.74), shade(0.42), 25
