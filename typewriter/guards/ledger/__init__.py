"""The ledger: a figure goes into a draft with no question only where it is whole, alone and plain.

Start at `audit`.
"""
