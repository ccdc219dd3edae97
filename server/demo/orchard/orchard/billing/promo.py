"""Promo codes: a percentage off the order, before tax."""

CODES = {"HARVEST10": 10, "NEIGHBOUR5": 5}


def promo_percent(code):
    if code is None:
        return 0
    try:
        return CODES[code.strip().upper()]
    except KeyError:
        raise ValueError(f"unknown promo code: {code}") from None


def promo_discount(cents, code):
    return cents * promo_percent(code) // 100
