"""無限恐怖: d10 pools, by the 2017 edition."""
