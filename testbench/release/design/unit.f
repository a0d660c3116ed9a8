+define+LISTED
