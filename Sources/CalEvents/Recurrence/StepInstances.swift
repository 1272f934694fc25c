import CalDates

/// The instances of one step of a rule, in order: each of its days at each of its times.
///
/// They are never listed, since a year of seconds has 31 million. One value serves step after step, so that its
/// arrays are allocated once.
struct StepInstances: Sendable {
    var days: [Day] = []
    /// In seconds since 00:00.
    var times: [Int] = []
    private(set) var count: Int = 0
    /// Which of the combinations of day and time `BYSETPOS` keeps.
    private var keptIndices: [Int]?

    /// Makes every combination of `days` and `times` an instance.
    mutating func keepAll() {
        keptIndices = nil
        count = days.count * times.count
    }

    /// Makes only the combinations at the `BYSETPOS` positions instances.
    mutating func keep(positions: [Int]) {
        let indices = positions.pickedIndices(among: days.count * times.count)
        keptIndices = indices
        count = indices.count
    }

    subscript(position: Int) -> WallTime {
        let index = keptIndices?[position] ?? position

        // Most rules have one time a day, and need no division.
        if times.count == 1 {
            return WallTime(seconds: days[index].number * .day + times[0])
        }
        return WallTime(seconds: days[index / times.count].number * .day + times[index % times.count])
    }
}
