"""Today: the daily boards, the practice that is due, the streak and the calendar."""
