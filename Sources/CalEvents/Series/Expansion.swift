import CalDates

/// The occurrences that one series has in a window, in order.
struct Expansion {
    var occurrences: [Occurrence] = []
    /// Whether the limit or the budget of work ended the search.
    var isIncomplete: Bool = false
    /// How much of the budget the search took.
    var work: Int = 0
}
