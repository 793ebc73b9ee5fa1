"""The steps of `read_table`, from bytes to a Dataset.

source -> records -> layout -> grid give the cells of a file. by_rows and by_columns turn them
into features, for samples in rows and for genes in rows. Each step adds what it did to `notes`.
"""
