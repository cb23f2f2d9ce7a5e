"""Prints src/math/coefficients.rs. Needs mpmath. From the crate's folder:

    python3 tools/coefficients.py | rustfmt > src/math/coefficients.rs
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from mpmath import mp, mpf

mp.prec = 500
NODES = 160


class Format(NamedTuple):
    """A binary floating-point type, where erf rounds to one in it, and how far its angles reduce."""

    bits: int
    precision: int
    max_exponent: int
    erf_saturation: int
    max_remainder: mpf

    def round(self, value: mpf) -> mpf:
        with mp.workprec(self.precision):
            return +value

    def literal(self, value: mpf) -> str:
        """The shortest decimal that reads back as the rounded value."""
        value = self.round(value)
        texts = (mp.nstr(value, digits, min_fixed=-5, max_fixed=5) for digits in count(1))
        return next(text for text in texts if self.round(mpf(text)) == value)


class Fit(NamedTuple):
    """Asks for a polynomial P with |P - target| * weight below the tolerance on an interval."""

    meaning: str
    interval: tuple[mpf, mpf]
    target: Callable[[mpf], mpf]
    weight: Callable[[mpf], mpf]
    tolerance: mpf

    def solve(self, form: Format) -> list[mpf]:
        """The shortest such P that weighted least squares on Chebyshev nodes finds."""
        low, high = self.interval
        nodes = [low + (high - low) * mp.sinpi(mpf(2 * i + 1) / (4 * NODES)) ** 2 for i in range(NODES)]
        samples = [(x, self.target(x), self.weight(x)) for x in nodes]
        moments = [mp.fsum(w * w * x**n for x, _, w in samples) for n in range(64)]
        projections = [mp.fsum(w * w * y * x**n for x, y, w in samples) for n in range(32)]
        for length in range(2, 32):
            terms: list[mpf] = []
            # Rounding one term at a time lets the later ones absorb its error.
            while len(terms) < length:
                free = range(len(terms), length)
                gram = mp.matrix([[moments[i + j] for j in free] for i in free])
                rest = [projections[i] - mp.fdot(terms, moments[i:]) for i in free]
                terms.append(form.round(mp.lu_solve(gram, rest)[0]))
            if all(abs((mp.polyval(terms[::-1], x) - y) * w) < self.tolerance for x, y, w in samples):
                return terms
        raise ArithmeticError(f"no fit for {self.meaning}")


def odd_tail(function: Callable[[mpf], mpf], name: str, limit: mpf, tolerance: mpf) -> Fit:
    meaning = f"`{name}(x) = x + x³ P(x²)` for `|x| <= {mp.nstr(limit, 3)}`"
    return Fit(meaning, (0, limit**2), lambda z: (function(z**0.5) / z**0.5 - 1) / z, lambda z: z, tolerance)


def fits(form: Format) -> dict[str, Fit]:
    ulp = mpf(2) ** -form.precision
    half_ln_2, remainder = mpf("0.3467"), form.max_remainder
    atanh_limit = 3 - mp.sqrt(8)
    return {
        "EXP": Fit(
            "`exp(x) = 1 + x + x² P(x)` for `|x| <= ln(2) / 2`",
            (-half_ln_2, half_ln_2), lambda x: (mp.expm1(x) - x) / x**2, abs, ulp / 3),
        "ATANH": odd_tail(mp.atanh, "atanh", atanh_limit, ulp / 8),
        "ATANH_PRECISE": Fit(
            "`atanh(x) = x + x³ / 3 + x⁵ P(x²)` on the same interval, to the extra bits that `powf` needs",
            (0, atanh_limit**2), lambda z: (mp.atanh(z**0.5) / z**0.5 - 1 - z / 3) / z**2, lambda z: z**2,
            ulp / 8 / form.max_exponent),
        "SIN": odd_tail(mp.sin, "sin", remainder, ulp / 4),
        "COS": Fit(
            "`cos(x) = 1 - x² / 2 + x⁴ P(x²)` on the same interval",
            (0, remainder**2), lambda z: (mp.cos(z**0.5) - 1 + z / 2) / z**2, lambda z: z**2, ulp / 4),
        "ASIN": odd_tail(mp.asin, "asin", mpf("0.5"), ulp / 4),
        "ATAN": odd_tail(mp.atan, "atan", mpf(1), ulp / 2),
        "INVERSE_CBRT": Fit(
            "`1 / cbrt(x) = P(x)` to 16 bits, for `x` between `sqrt(1/2)` and `sqrt(2)`",
            (mp.sqrt(0.5), mp.sqrt(2)), lambda x: 1 / mp.cbrt(x), mp.cbrt, mpf(2) ** -16),
        "ERF": Fit(
            "`erf(x) = x + x P(x²)` for `|x| <= 1`",
            (0, 1), lambda z: mp.erf(z**0.5) / z**0.5 - 1, lambda _: 1, ulp / 2),
        "LN_ERFC": Fit(
            "`erf(x) = 1 - exp(P(x - 1))` from 1 to `ERF_SATURATION`",
            (0, form.erf_saturation - 1), lambda t: mp.log(mp.erfc(1 + t)),
            lambda t: mp.erfc(1 + t) + 8 * ulp, ulp / 2),
    }


def constants(form: Format) -> Iterator[tuple[str, str, str, str]]:
    """The name, type, documentation and value of each constant."""
    for name, meaning, value in [
        ("LN_2", "ln(2)", mp.ln2), ("LOG2_E", "log2(e)", 1 / mp.ln2), ("LOG10_2", "log10(2)", mp.log10(2)),
        ("LOG10_E", "log10(e)", 1 / mp.ln10), ("TAU", "2π", 2 * mp.pi), ("THIRD", "1 / 3", 1 / mpf(3)),
    ]:
        parts = f"{form.literal(value)}, {form.literal(value - form.round(value))}"
        yield name, "Wide<Self>", f"`{meaning}`", f"Wide::new({parts})"
    yield "ERF_SATURATION", "Self", "An argument from which `erf` rounds to one", f"{form.erf_saturation}.0"
    for name, fit in fits(form).items():
        yield name, "&[Self]", fit.meaning, f"&[{', '.join(map(form.literal, fit.solve(form)))}]"


def angle_bands() -> Iterator[tuple[int, mpf, mpf]]:
    """For each band of f32 exponents: where it ends, and 2 / π in two halves, less whole turns."""
    for end in range(50, 129, 26):
        period = mpf(2) ** (52 - end)
        factor = 2 / mp.pi - period * mp.nint(2 / mp.pi / period)
        yield end, mpf(float(factor)), factor - float(factor)


def print_angle_tables() -> None:
    bands = (f"({2.0 ** (end - 26)!r}, Wide::new({float(high)!r}, {float(low)!r}))" for end, high, low in angle_bands())
    print("\n/// For each band of `f32` angles: where it starts, and `2 / π` without the leading bits, which")
    print("/// add only whole turns to those angles. The first band also serves all below it.")
    print(f"pub(super) const ANGLE_BANDS: [(f64, Wide<f64>); 4] = [{', '.join(bands)}];")
    with mp.workprec(2000):
        fraction = int(mp.ldexp(1 / (2 * mp.pi), 19 * 64 - 52))
    words = (f"{(fraction >> 64 * i) % 2**64:#021_x}" for i in reversed(range(19)))
    print("\n/// The binary fraction of `f64::EPSILON / 2π`, most significant word first.")
    print(f"pub(super) const INVERSE_TAU: [u64; 19] = [{', '.join(words)}];")


def main() -> None:
    # Angles in f32 choose their quadrant before the last product, which adds to the remainder.
    slack = max(abs(low) * 2**end for end, _, low in angle_bands())
    formats = Format(32, 24, 128, 4, mp.pi / 2 * (0.5 + slack)), Format(64, 53, 1024, 6, mp.pi / 4)
    tables = {form.bits: list(constants(form)) for form in formats}
    print("//! Generated by `tools/coefficients.py`: change the script, not this file.\n")
    print('#![expect(clippy::approx_constant, reason = "the high halves of wide constants")]\n')
    print("use super::float::Float;\nuse super::wide::Wide;\n")
    print("/// Constants of one precision. A polynomial `P` is listed from its constant term up.")
    print("pub(super) trait Coefficients: Float {")
    for name, kind, meaning, _ in tables[32]:
        print(f"/// {meaning}.\nconst {name}: {kind};")
    print("}")
    for bits, table in tables.items():
        print(f"\nimpl Coefficients for f{bits} {{")
        for name, kind, _, value in table:
            print(f"const {name}: {kind} = {value};")
        print("}")
    print_angle_tables()


if __name__ == "__main__":
    main()
