import unittest

from orchard.billing.invoice import render
from orchard.billing.pricing import order_total
from orchard.models.order import Order


def order(promo=None):
    return Order("Mara", [("fuji", 10)], promo)


class PromoTest(unittest.TestCase):
    def test_no_code_changes_nothing(self):
        self.assertEqual(order_total(order()), 3210)

    def test_code_comes_off_before_tax(self):
        self.assertEqual(order_total(order("HARVEST10")), 2889)

    def test_case_does_not_matter(self):
        self.assertEqual(order_total(order("harvest10")), 2889)

    def test_unknown_code_is_refused(self):
        with self.assertRaises(ValueError):
            order_total(order("FREEFRUIT"))

    def test_invoice_names_the_code(self):
        self.assertIn("Promo HARVEST10 (-10%)", render(order("HARVEST10")))
