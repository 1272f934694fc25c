import CalDates

/// The occurrences that one series has in a window, in order.
struct Expansion {
    var occurrences: [Occurrence] = []
    /// Whether the limit or the budget of work ended the search.
    var isIncomplete: Bool = false
    /// How much of the budget the search took.
    var work: Int = 0

    /// Keeps the first occurrences that together touch at most `limit` of `days`, counting each one's days.
    mutating func cut(toCover limit: Int, of days: ClosedRange<Day>) {
        var coveredCount = 0
        for index in occurrences.indices {
            coveredCount += occurrences[index].days.clamped(to: days).count
            if coveredCount > limit {
                occurrences.removeSubrange(index...)
                isIncomplete = true
                return
            }
        }
    }
}
