"""What can speak for some lines, or against them. Each module is named as in the `basis` of a finding."""
