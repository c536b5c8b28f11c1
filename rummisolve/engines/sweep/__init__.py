from ..ilp import best, check_goals, gains
