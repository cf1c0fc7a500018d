"""What a host keeps beside its visitors' folders: their devices, and the club."""
