import CalDates

/// The occurrences that one series has in a window, in order.
struct Expansion {
    var occurrences: [Occurrence] = []
    /// Whether the limit or the budget of work ended the search.
    var isIncomplete: Bool = false
    /// How much of the budget the search took.
    var work: Int = 0

    /// Keeps the first occurrences that together touch at most `allowance` of `days`, and takes their days from it.
    ///
    /// - Returns: Whether any had to go.
    mutating func cut(toCover allowance: inout Int, of days: ClosedRange<Day>) -> Bool {
        for index in occurrences.indices {
            let covered = occurrences[index].days.clamped(to: days)
            allowance -= covered.upperBound - covered.lowerBound + 1
            if allowance < 0 {
                occurrences.removeSubrange(index...)
                isIncomplete = true
                return true
            }
        }
        return false
    }
}
