"""The steps of `read_table`, from a file to a Dataset.

source -> sheets -> layout -> parsing give a Grid: the cells of the table. by_rows and by_columns
turn it into features, for samples in rows and for genes in rows, and design finds the individuals
and batches. Each step adds what it did to `notes`.
"""
