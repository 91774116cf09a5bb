"""What a schema means, in words that tables, reasons and changes all share."""
