import CalSupport

/// Which hours of the day a number of rows stand for: as finely as lets office hours and every event fit.
struct HourScale {
    private static let minutesPerRow: [Int] = [10, 15, 20, 30, 60, 120, 240, 480]
    private static let officeHours: Range<Int> = (9 * .hour)..<(17 * .hour)

    let rowCount: Int
    private let secondsPerRow: Int
    private let firstSecond: Int

    /// `spans` are in seconds from midnight.
    init(covering spans: [Range<Int>], rows: Int) {
        let start = spans.map(\.lowerBound).reduce(Self.officeHours.lowerBound, min) / .hour * .hour
        let end = spans.map { max($0.upperBound, $0.lowerBound + 1) }.reduce(Self.officeHours.upperBound, max)

        let steps = Self.minutesPerRow.map { $0 * .minute }
        let step = steps.first { end.ceilDivided(by: $0) - start / $0 <= rows } ?? .day

        // Rows to spare go before and after, in whole hours.
        let spare = (rows - end.ceilDivided(by: step) + start / step) * step
        let unit = max(step, .hour)
        let latestStart = max(0, Int.day - rows * step).ceilDivided(by: unit)

        rowCount = rows
        secondsPerRow = step
        firstSecond = (start / unit - spare / 2 / unit).clamped(to: 0...latestStart) * unit
    }

    func second(atRow row: Int) -> Int {
        firstSecond + row * secondsPerRow
    }

    /// At least one. The end is rounded down like the start, so that events that follow each other do not overlap.
    func rows(of span: Range<Int>) -> Range<Int> {
        let first = (span.lowerBound - firstSecond) / secondsPerRow
        let end = (span.upperBound - firstSecond) / secondsPerRow
        return first..<max(first + 1, end)
    }
}
