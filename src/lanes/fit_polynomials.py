"""Prints include/lanes/math/coefficients.h, for clang-format to lay out. Needs mpmath.

Each polynomial is the shortest whose weighted error stays within its budget. Lawson's iteration
finds it: least squares on Chebyshev nodes, reweighted by the error until that is level. The
coefficients are then rounded one by one, lowest first, and the rest fitted anew to make up for it.
"""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import mpmath as mp
from mpmath import mpf, sqrt

mp.mp.dps = 80
NODES = 120
Function = Callable[[mpf], mpf]


class Fit(NamedTuple):
    name: str
    formula: str
    function: Function
    weight: Function  # turns an error of P into the relative error of the result
    interval: tuple[float, float]
    budget: float  # for that error, in units of 2^-53 or 2^-24


def odd(f: Function, *known: mpf) -> Function:
    """P(z), where f(x) = x (known[0] + known[1] z + ... + z^len(known) P(z)) and z = x^2."""
    return lambda z: (f(sqrt(z)) / sqrt(z) - mp.polyval(known[::-1], z)) / z ** len(known)


def fits(bits: int) -> list[Fit]:
    double = bits == 53
    quarter = (0.7854 if double else 0.795) ** 2  # a float's multiple of pi/2 is found less well
    log_range = (0, 0.1716**2)
    return [
        Fit("EXP", "exp(r) = 1 + r + r^2 P(r)",
            lambda r: (mp.expm1(r) - r) / r**2, lambda r: r**2 / mp.expm1(r),
            (-0.347, 0.347), 0.25),
        Fit("LOG", "2 atanh(s) = 2 s + s^3 P(s^2)",
            odd(lambda s: 2 * mp.atanh(s), 2), lambda z: z / 2, log_range, 0.05),
        Fit("FINE_LOG", "2 atanh(s) = 2 s + 2/3 s^3 + 2/5 s^5 + s^7 P(s^2)",
            odd(lambda s: 2 * mp.atanh(s), 2, mpf(2) / 3, mpf(2) / 5), lambda z: z**3 / 2,
            log_range, 0.05 / (745 if double else 104)),
        Fit("CBRT", "cbrt(m) = P(m), to a third of the bits",
            mp.cbrt, lambda m: 1 / mp.cbrt(m), (0.707, 1.415), 2 ** (bits * 2 / 3)),
        Fit("SIN", "sin(r) = r - r^3 P(r^2)",
            odd(lambda r: -mp.sin(r), -1), lambda z: z**1.5 / mp.sin(sqrt(z)), (0, quarter), 0.1),
        Fit("COS", "cos(r) = 1 - r^2 / 2 + r^4 P(r^2)",
            lambda z: (mp.cos(sqrt(z)) - 1 + z / 2) / z**2, lambda z: z**2 / mp.cos(sqrt(z)),
            (0, quarter), 0.05),
        Fit("ATAN", "atan(t) = t + t^3 P(t^2)", odd(mp.atan, 1), lambda z: z, (0, 0.25), 0.1),
        Fit("ASIN", "asin(s) = s + s^3 P(s^2)", odd(mp.asin, 1), lambda z: z, (0, 0.25), 0.15),
        Fit("ERF", "erf(x) = x + x P(x^2)",
            lambda z: mp.erf(sqrt(z)) / sqrt(z) - 1, lambda z: sqrt(z) / mp.erf(sqrt(z)),
            (0, 1), 0.25),
        # The floor under the weight keeps P's error small where erfc no longer matters.
        Fit("ERFC", "erfc(1 + t) = exp(P(t))",
            lambda t: mp.log(mp.erfc(1 + t)), lambda t: mp.erfc(1 + t) + 2.0 ** (4 - bits),
            (0, 5 if double else 3), 0.25),
    ]  # fmt: skip


def minimax(fit: Fit, terms: int, bits: int) -> tuple[list[mpf], mpf]:
    """The coefficients, of so many bits, and their greatest weighted error."""
    low, high = fit.interval
    xs = [low + (high - low) * mp.sinpi((i + 0.5) / (2 * NODES)) ** 2 for i in range(NODES)]
    weights = [abs(fit.weight(x)) for x in xs]
    columns = [[w * x**k for x, w in zip(xs, weights, strict=True)] for k in range(terms)]
    wanted = [w * fit.function(x) for x, w in zip(xs, weights, strict=True)]

    def errors(c: list[mpf]) -> list[mpf]:
        return [abs(mp.fdot(c, row) - y) for *row, y in zip(*columns, wanted, strict=True)]

    def normal_equations(shares: list[mpf]) -> tuple[mp.matrix, mp.matrix]:
        rows = [[s * v for s, v in zip(shares, column, strict=True)] for column in columns]
        gram = mp.matrix([[mp.fdot(row, column) for column in columns] for row in rows])
        return gram, mp.matrix([mp.fdot(row, wanted) for row in rows])

    shares = [mpf(1)] * NODES
    for _ in range(8):
        error = errors(list(mp.lu_solve(*normal_equations(shares))))
        shares = [s * e / max(error) for s, e in zip(shares, error, strict=True)]

    gram, right = normal_equations(shares)
    rounded = []
    for k in range(terms):
        rounded.append(mp.fadd(mp.lu_solve(gram[k:, k:], right[k:, 0])[0], 0, prec=bits))
        right -= gram[:, k] * rounded[k]
    return rounded, max(errors(rounded))


def shortest(fit: Fit, bits: int) -> list[mpf]:
    attempts = (minimax(fit, terms, bits) for terms in count(2))
    return next(c for c, error in attempts if error * 2**bits <= fit.budget)


def main() -> None:
    print("/* The polynomials P of <lanes/math.h>, for doubles and for floats, lowest power first.")
    print(" * They are minimax fits, written by src/lanes/fit_polynomials.py. */")
    print("#ifndef LANES_MATH_COEFFICIENTS_H\n#define LANES_MATH_COEFFICIENTS_H")
    for double, single in zip(fits(53), fits(24), strict=True):
        print(f"\n/* {double.formula} */")
        print(
            f"#define LANES_{double.name}_64_",
            ", ".join(map(str, map(float, shortest(double, 53)))),
        )
        print(
            f"#define LANES_{single.name}_32_",
            ", ".join(f"{float(c):#.9g}f" for c in shortest(single, 24)),
        )
    print("\n#endif")


if __name__ == "__main__":
    main()
