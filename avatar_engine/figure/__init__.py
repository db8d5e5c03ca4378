"""A figure: a body with a stylised head, hair and clothes, built from parameters."""
