// How many tilings the search tries before it settles for the best so far.
int SearchBudget() {
    return 200;
}
