"""Kakerlakak on the table: the kitchen, the cockroach and the bots."""
