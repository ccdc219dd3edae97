"""Prices, in cents."""

from ..config import TAX_PERCENT
from .promo import promo_discount

PRICE_PER_KG = {
    "boskoop": 210,
    "elstar": 240,
    "fuji": 300,
    "conference": 260,
}

# (minimum weight in kg, percent off), largest first
BULK_TIERS = [(500, 15), (100, 10), (20, 5)]


def unit_price(variety):
    try:
        return PRICE_PER_KG[variety]
    except KeyError:
        raise ValueError(f"unknown variety: {variety}") from None


def bulk_discount(kg):
    """Percent off for a line of this weight."""
    for minimum, percent in BULK_TIERS:
        if kg >= minimum:
            return percent
    return 0


def line_total(variety, kg):
    gross = unit_price(variety) * kg
    return gross - gross * bulk_discount(kg) // 100


def with_tax(cents):
    return cents + (cents * TAX_PERCENT + 50) // 100


def order_total(order):
    net = sum(line_total(variety, kg) for variety, kg in order.lines)
    return with_tax(net - promo_discount(net, order.promo))
