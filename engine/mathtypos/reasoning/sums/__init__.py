"""Why a calculation whose bare numbers disagree may be no mistake."""
