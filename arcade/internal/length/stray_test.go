package length

import "testing"

func TestMistypedLengthsAndEndsAreFound(t *testing.T) {
	for sentence, spelling := range map[string]string{
		"7 rude": "7d", "for 30 insults": "30d", "rude for 7": "7d", "rude, 14": "14d", "7 obvious bot": "7d",
		"1h30 rude": "1h30m", "rude 1d12": "1d12h", "7dd rude": "7d", "rude 2weks": "2w", "7 dyas rude": "7d",
		"rude, 3 mnoths": "90d", "for a wek rude": "1w", "two hrs rude": "2h", "a yr rude": "365d",
		"rude, ends in 2 weeks": "2w", "3 strikes unban in 7d": "7d", "to be lifted after 7d": "7d",
		"rude, ok in 7 days": "7d", "2nd time, gone in 7d": "7d", "rude, to last a week": "1w",

		"until Jan 5": "", "til Mon": "", "rude until the 5th": "", "until end of term": "", "through Friday": "",
		"rude 2027-01-05": "", "5/1/2027 rude": "", "Jan 5 rude": "", "rude, 5th of January": "",
		"rude, expires tomorrow": "", "rude, unban on 2027-01-05": "",
	} {
		if got, found := Find(sentence); !found || got.Spelling != spelling {
			t.Errorf("%q gave %+v, want the spelling %q", sentence, got, spelling)
		}
	}
}

func TestWhatTellsOfTheOffenceIsNoLength(t *testing.T) {
	for _, sentence := range []string{
		"3rd offence", "1st warning", "2fa abuse", "same as run 17", "cheated on 2026-12-01", "spam since Jan 5",
		"40 runs in 2 hours", "spammed again after 2 days", "spam in the last 3 days", "perfect game in 20s",
		"for a weak excuse", "2 ways to cheat", "from 203.0.113.9", "spammed until kicked", "for 2nd account",
		"a run every 2 minutes", "may be a bot", "went through the wall", "run 17 may be a bot",
	} {
		if got, found := Find(sentence); found {
			t.Errorf("%q gave %+v", sentence, got)
		}
	}
}
