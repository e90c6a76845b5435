"""Campaigns between the computer and scripted players, with every battle rolled."""
