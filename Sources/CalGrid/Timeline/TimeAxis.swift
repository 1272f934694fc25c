import CalDates
import CalSupport
import Foundation

/// The hours that some days share when they stand side by side. A position on it is in seconds from the top.
///
/// The same time on the clock is at the same position on every day. An hour that one day has twice is on the axis
/// twice, and is a gap on the other days. An hour that a day skips is a gap on that day.
public struct TimeAxis: Hashable, Sendable {
    /// The clocks reach `second` of the day, and go back by `length`.
    private struct RepeatedTime: Hashable, Comparable {
        let second: Int
        let length: Int

        static func < (first: Self, second: Self) -> Bool {
            (first.second, first.length) < (second.second, second.length)
        }
    }

    private struct Column: Hashable {
        let instants: Range<Instant>
        /// When the clocks change, if they do.
        var change: Instant?
        var repeated: RepeatedTime?

        init(_ day: Day, in zone: Zone) {
            instants = zone.instants(of: day...day)
            let offset = zone.offset(at: instants.lowerBound)
            let shift = zone.offset(at: instants.upperBound - 1) - offset
            guard shift != 0, !instants.isEmpty else { return }

            let instant = instants.partitionPoint { zone.offset(at: $0) != offset }
            change = instant
            if shift < 0 {
                repeated = RepeatedTime(second: instant.wallTime(offset: offset) - WallTime(day), length: -shift)
            }
        }
    }

    /// The days.
    public let days: ClosedRange<Day>
    /// The zone whose clocks it shows.
    public let zone: Zone
    /// The position of the bottom: 86,400, and more if a day repeats an hour.
    public let length: Int

    private let columns: [Column]
    /// In order.
    private let repeatedTimes: [RepeatedTime]

    /// The axis of `days` in `zone`.
    public init(days: ClosedRange<Day>, in zone: Zone) {
        self.days = days
        self.zone = zone
        columns = days.map { Column($0, in: zone) }
        repeatedTimes = Set(columns.compactMap(\.repeated)).sorted()
        length = repeatedTimes.reduce(.day) { $0 + $1.length }
    }

    /// Where `date` is, or `nil` if it is on none of the days.
    public func position(of date: Date) -> (day: Day, position: Int)? {
        let instant = Instant(date)
        let index = columns.partitionPoint { $0.instants.upperBound > instant }
        guard index < columns.count, columns[index].instants.contains(instant) else { return nil }
        return (days.lowerBound + index, position(of: instant, on: days.lowerBound + index))
    }

    /// The instant at a position of the nearest of the days. A gap stands for the first instant after it.
    public func date(at position: Int, on day: Day) -> Date {
        let day = day.clamped(to: days)
        let column = column(of: day)
        let (second, repeated) = place(at: position.clamped(to: 0...length))
        if let repeated, repeated == column.repeated, let change = column.change {
            return Date(change + (second - repeated.second + repeated.length))
        }
        return Date(zone.firstInstant(reaching: WallTime(day, second: repeated?.second ?? second)))
    }

    /// What the clock shows at a position, in seconds since 00:00.
    public func secondOfDay(at position: Int) -> Int {
        place(at: position).second.modulo(.day)
    }

    /// The first position at which the clock shows `second` of the day.
    public func position(ofSecond second: Int) -> Int {
        repeatedTimes.reduce(second) { $1.second <= second ? $0 + $1.length : $0 }
    }

    /// The positions at which the clock shows a full hour, from the top.
    public var hours: [Int] {
        let repeated = repeatedTimes.flatMap { time in
            let first = start(of: time) + (time.length - time.second).modulo(.hour)
            return stride(from: first, to: start(of: time) + time.length, by: .hour)
        }
        return ((0..<24).map { position(ofSecond: $0 * .hour) } + repeated).sorted()
    }

    /// The positions at which one of the days has no time.
    public func gaps(on day: Day) -> [Range<Int>] {
        guard days.contains(day) else { return [] }
        let column = column(of: day)
        guard !column.instants.isEmpty else { return [0..<length] }

        let whole = positions(of: column.instants, on: day)
        var gaps = [0..<whole.lowerBound, whole.upperBound..<length]
        if let change = column.change, column.repeated == nil {
            gaps.append((position(of: change - 1, on: day) + 1)..<position(of: change, on: day))
        }
        let ofOtherDays = repeatedTimes.filter { $0 != column.repeated }.map {
            start(of: $0)..<start(of: $0) + $0.length
        }
        gaps += ofOtherDays.filter { gap in !gaps.contains { $0.overlaps(gap) } }
        return gaps.filter { !$0.isEmpty }
    }

    /// The part of `instants` that lies on one of the days, or `nil` if there is none.
    func part(of instants: Range<Instant>, on day: Day) -> Range<Instant>? {
        let ofDay = column(of: day).instants
        return ofDay.overlaps(instants) || ofDay.contains(instants.lowerBound) ? instants.clamped(to: ofDay) : nil
    }

    /// `instants` lie on `day`. What ends as a gap begins does not cover the gap.
    func positions(of instants: Range<Instant>, on day: Day) -> Range<Int> {
        let first = position(of: instants.lowerBound, on: day)
        return first..<(instants.isEmpty ? first : max(first, position(of: instants.upperBound - 1, on: day) + 1))
    }

    private func column(of day: Day) -> Column { columns[day - days.lowerBound] }

    private func position(of instant: Instant, on day: Day) -> Int {
        let column = column(of: day)
        if let repeated = column.repeated, let change = column.change, (0..<repeated.length).contains(instant - change)
        {
            return start(of: repeated) + (instant - change)
        }
        return position(ofSecond: (zone.wallTime(at: instant) - WallTime(day)).clamped(to: 0...Int.day - 1))
    }

    /// Where the second run of a repeated time begins.
    private func start(of time: RepeatedTime) -> Int {
        repeatedTimes.prefix { $0 != time }.reduce(time.second) { $0 + $1.length }
    }

    /// The second on the clock, and the repeated time if `position` is in the second run of one.
    private func place(at position: Int) -> (second: Int, repeated: RepeatedTime?) {
        var second = position
        for time in repeatedTimes where second >= time.second {
            second -= time.length
            if second < time.second {
                return (second, time)
            }
        }
        return (second, nil)
    }
}
