"""The exact odds of one check against another."""

from rulecalc.infinite_horror.rules.opposed import chance_to_lead as chance_to_lead
