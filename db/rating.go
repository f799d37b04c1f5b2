package db

import "math"

// The Plackett-Luce model of Weng and Lin (JMLR 12, 2011), with its usual constants.
const (
	firstMu    = 25.0
	firstSigma = firstMu / 3
	beta       = firstSigma / 2
	tau        = firstSigma / 100
	kappa      = 0.0001
)

// skill is a belief about a player: its mean and its deviation.
type skill struct{ mu, sigma float64 }

// rate returns the skills after a match. A lower place is better, and equal ones are a draw.
func rate(before []skill, places []int) []skill {
	c := 0.0
	for _, s := range before {
		c += s.sigma*s.sigma + beta*beta
	}
	c = math.Sqrt(c)
	after := make([]skill, len(before))
	for i, s := range before {
		var gain, certainty float64
		for q, place := range places {
			if place > places[i] {
				continue
			}
			// p is i's chance of taking q's place, from among those who did no better.
			field, tied := 0.0, 0.0
			for other, its := range places {
				if its >= place {
					field += math.Exp(before[other].mu / c)
				}
				if its == place {
					tied++
				}
			}
			p := math.Exp(s.mu/c) / field
			if gain, certainty = gain-p/tied, certainty+p*(1-p)/tied; q == i {
				gain += 1 / tied
			}
		}
		share := s.sigma / c
		after[i] = skill{s.mu + s.sigma*share*gain, s.sigma * math.Sqrt(max(1-share*share*share*certainty, kappa))}
	}
	return after
}

// drifted allows for a player's having changed since their last match.
func (s skill) drifted() skill { return skill{s.mu, math.Hypot(s.sigma, tau)} }

// toward goes a part of the way to another skill.
func (s skill) toward(other skill, weight float64) skill {
	return skill{s.mu + weight*(other.mu-s.mu), s.sigma + weight*(other.sigma-s.sigma)}
}
