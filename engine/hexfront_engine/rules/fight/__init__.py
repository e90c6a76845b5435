"""The rules of one fight, whatever opened it: a battle, its roll, and Overrun."""
