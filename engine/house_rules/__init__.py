"""What is particular to one option, in a module of its name.

These answer questions about cards and states, and change nothing. `legal`, `offers`, `decide` and the bots ask them.
An option that only sets a number, or picks one of two lines, needs no module.
"""
