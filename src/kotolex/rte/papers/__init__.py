"""The systems of Shima et al. (2011) and Muramatsu et al. (2010)."""
