import CalDates

/// What is under the mouse.
struct Spot: Equatable {
    /// `nil` in the list of to-dos.
    let day: Day?
    /// Which of the day's entries, if any.
    var index: Int?
}
