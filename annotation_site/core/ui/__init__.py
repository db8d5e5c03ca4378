"""What every page shares: layout, styles, form handling and error pages."""
