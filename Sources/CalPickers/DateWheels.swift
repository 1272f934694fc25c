import CalDates
import CalSupport
import Foundation

/// A picker for a date, a time, both, or a countdown. No input leaves it on a value that is not valid.
///
/// ```swift
/// var picker = DateWheels(.date, date: january31, zone: .utc, locale: .posix)
/// let change = picker.step(wheel: 0, forward: true)
/// picker.wallTime.day  // 2014-02-28; `change.moves` turns the day wheel back three rows
/// ```
public struct DateWheels: WheelSet, Hashable {
    /// A step looks this far for a row that exists: once round the longest cyclic wheel.
    private static let maxStep = 60

    /// What the picker chooses.
    public let mode: Mode
    /// The system of the years, months and days.
    public let system: CalendarSystem
    /// What decides the order of the columns, their titles, and 12 or 24 hours.
    public let locale: CalendarLocale
    /// The zone whose clocks the wheels show.
    public let zone: Zone
    /// The minutes between the rows of the minute wheel.
    public let minuteInterval: Int
    /// What each wheel chooses.
    public let columns: [Column]
    /// The wheels, in reading order. None has more than 10,000 rows.
    ///
    /// The wheel of days, and that of lunar years, is a window that moves before the choice gets near its end. The
    /// change then names it in ``WheelChange/reloadedWheels``.
    public private(set) var wheels: [Wheel] = []
    /// The seconds of a countdown, from 0 to 86,399. The wheels show it rounded down.
    public private(set) var countdown = 0
    /// The lower bound as it was given, also while it is ignored. ``validDates`` has the bounds in force.
    public private(set) var minimum: Date?
    /// The upper bound as it was given, also while it is ignored.
    public private(set) var maximum: Date?

    private(set) var limits: InstantLimits
    /// Only the date mode has years.
    let years: YearScale?
    /// The months of the chosen year, kept because some systems are slow to compute them.
    private(set) var months: [Month] = []
    private var instant: Instant

    /// A picker on the valid value nearest to `date`, rounded down to the minute interval if it shows minutes.
    ///
    /// Both bounds are ignored if `minimum` is after `maximum`, and in countdown mode. A `minuteInterval` that is not
    /// a divisor of 60 from 1 to 30 means 1.
    public init(
        _ mode: Mode = .dateAndTime, date: Date, zone: Zone, locale: CalendarLocale,
        system: CalendarSystem = .gregorian, minimum: Date? = nil, maximum: Date? = nil, minuteInterval: Int = 1
    ) {
        self.mode = mode
        self.zone = zone
        self.locale = locale
        self.system = system
        self.minuteInterval = Self.usableInterval(minuteInterval)

        columns = Self.columns(for: mode, system: system, locale: locale)
        years = mode == .date ? YearScale(system) : nil

        limits = InstantLimits(minimum, maximum, mode: mode, zone: zone, minuteInterval: self.minuteInterval)
        instant = limits.nearest(to: Instant(date))
        rememberBounds(minimum, maximum)
        updateMonths()
        wheels = columns.map(makeWheel)
    }

    /// The chosen instant. The date mode keeps the time of day that it was given, and the time mode the day.
    public var date: Date { Date(instant) }

    /// What the zone's clocks show at ``date``.
    public var wallTime: WallTime { zone.wallTime(at: instant) }

    /// The first and the last date that can be chosen, given the bounds, the interval and the supported days.
    public var validDates: ClosedRange<Date> { Date(limits.range.lowerBound)...Date(limits.range.upperBound) }

    /// Sets the date from code, which sends no event.
    @discardableResult
    public mutating func setDate(_ date: Date, animated: Bool = false) -> WheelChange {
        instant = limits.nearest(to: Instant(date))
        return align(animated: animated)
    }

    /// Sets the countdown from code, which sends no event.
    @discardableResult
    public mutating func setCountdown(_ seconds: Int, animated: Bool = false) -> WheelChange {
        countdown = seconds.clamped(to: 0...Int.day - 1)
        return align(animated: animated)
    }

    /// Replaces both bounds and clamps the date to them, which sends no event.
    @discardableResult
    public mutating func setBounds(minimum: Date?, maximum: Date?, animated: Bool = false) -> WheelChange {
        limits = InstantLimits(minimum, maximum, mode: mode, zone: zone, minuteInterval: minuteInterval)
        rememberBounds(minimum, maximum)
        return setDate(date, animated: animated)
    }

    /// Takes the row that the person has left a wheel on, and turns the wheels to the nearest valid value.
    @discardableResult
    public mutating func settle(wheel index: Int, onRow row: Int) -> WheelChange {
        guard wheels.indices.contains(index) else { return WheelChange() }

        let oldValue = wheels[index].value
        let newValue = value(leftOnRow: row, inWheel: index)
        wheels[index].rest(onRow: row)
        var change = recentring(ofWheel: index, leftOnRow: row)
        // An unturned wheel must not swap the two instants of an hour that the clocks repeat.
        guard newValue != oldValue else { return change }

        let time = time(setting: columns[index], to: newValue)
        if mode == .countdown {
            change.sendsEvent = time.secondOfDay != countdown
            countdown = time.secondOfDay
        } else {
            let nearest = limits.nearest(to: zone.instant(at: time))
            change.sendsEvent = nearest != instant
            instant = nearest
        }

        change.append(align(animated: true))
        return change
    }

    /// Turns a wheel by one row, and on past days and times that do not exist. It stops at a bound.
    @discardableResult
    public mutating func step(wheel index: Int, forward: Bool) -> WheelChange {
        guard wheels.indices.contains(index) else { return WheelChange() }

        let wheel = wheels[index]
        let direction = forward ? 1 : -1
        let distance = (1...Self.maxStep).first { distance in
            let value = wheel.value(atRow: wheel.row + distance * direction)
            return exists(value, in: columns[index])
        }
        return turn(wheel: index, by: (distance ?? 1) * direction)
    }

    private static func usableInterval(_ minutes: Int) -> Int {
        (1...30).contains(minutes) && 60.isMultiple(of: minutes) ? minutes : 1
    }

    /// A bound that is not a number voids both, and would make the picker unequal to itself.
    private mutating func rememberBounds(_ minimum: Date?, _ maximum: Date?) {
        let hasNaN = [minimum, maximum].contains { $0?.timeIntervalSince1970.isNaN == true }
        (self.minimum, self.maximum) = hasNaN ? (nil, nil) : (minimum, maximum)
    }

    /// Rows go on counting past the ends of a window, so that one call can reach any value.
    private func value(leftOnRow row: Int, inWheel index: Int) -> Int {
        let wheel = wheels[index]
        guard !wheel.isCyclic else { return wheel.value(atRow: row) }

        let value = wheel.values.lowerBound + row.limited(to: Wheel.limit)
        return value.clamped(to: allValues(of: columns[index]))
    }

    private mutating func updateMonths() {
        let day = wallTime.day
        let isInKnownYear = months.contains { $0.days.contains(day) }
        guard mode == .date, !isInKnownYear else { return }

        months = Month(containing: day, in: system).monthsOfYear
    }

    /// Turns every wheel the short way to the value.
    private mutating func align(animated: Bool) -> WheelChange {
        updateMonths()

        var change = WheelChange()
        for (index, column) in columns.enumerated() {
            let start = wheels[index].row
            let value = value(of: column)

            // A leap month retitles every row, as a moved window does, so there is no turn to watch.
            let isResized = column == .month && wheels[index].values.count != months.count
            let needsNewWindow =
                !wheels[index].isCyclic && !wheels[index].hasRoom(around: value, of: allValues(of: column))
            if isResized {
                wheels[index] = wheels[index].resized(to: months.count)
            } else if needsNewWindow {
                wheels[index] = makeWheel(for: column)
            }

            wheels[index].turn(to: value)
            if isResized || needsNewWindow {
                change.recordReload(wheel: index, from: start, to: wheels[index].row)
            } else {
                change.record(wheel: index, from: start, to: wheels[index].row, animated: animated)
            }
        }
        return change
    }
}

/// Each of these keeps the date, the countdown and the bounds as far as the new setting allows, and sends no event.
extension DateWheels {
    /// Changes what the picker chooses. A mode that shows minutes rounds the date down to the interval.
    ///
    /// ```swift
    /// let change = picker.setMode(.date)  // The event has become all-day.
    /// change.changesLayout  // true
    /// ```
    @discardableResult
    public mutating func setMode(_ mode: Mode) -> WheelChange {
        mode == self.mode ? WheelChange() : reload(as: copy(mode: mode))
    }

    /// Changes the titles, the order and direction of the wheels, and the clock.
    @discardableResult
    public mutating func setLocale(_ locale: CalendarLocale) -> WheelChange {
        locale == self.locale ? WheelChange() : reload(as: copy(locale: locale))
    }

    /// Shows the same date in another calendar system.
    @discardableResult
    public mutating func setSystem(_ system: CalendarSystem) -> WheelChange {
        system == self.system ? WheelChange() : reload(as: copy(system: system))
    }

    /// Changes the interval, and rounds the date down to it. One that is not a divisor of 60 from 1 to 30 means 1.
    @discardableResult
    public mutating func setMinuteInterval(_ minutes: Int) -> WheelChange {
        let changed = copy(minuteInterval: minutes)
        return changed.minuteInterval == minuteInterval ? WheelChange() : reload(as: changed)
    }

    /// Turns the wheels to the same instant on another zone's clocks, rounded down to the interval there.
    @discardableResult
    public mutating func setZone(_ zone: Zone, animated: Bool = false) -> WheelChange {
        let shownWheels = wheels
        self = copy(zone: zone)
        wheels = shownWheels
        return setDate(date, animated: animated)
    }

    private func copy(
        mode: Mode? = nil, zone: Zone? = nil, locale: CalendarLocale? = nil, system: CalendarSystem? = nil,
        minuteInterval: Int? = nil
    ) -> DateWheels {
        var copy = DateWheels(
            mode ?? self.mode,
            date: date,
            zone: zone ?? self.zone,
            locale: locale ?? self.locale,
            system: system ?? self.system,
            minimum: minimum,
            maximum: maximum,
            minuteInterval: minuteInterval ?? self.minuteInterval
        )
        copy.setCountdown(countdown)
        return copy
    }

    private mutating func reload(as picker: DateWheels) -> WheelChange {
        var change = WheelChange(changesLayout: picker.columns != columns || picker.displayOrder != displayOrder)
        for (index, wheel) in picker.wheels.enumerated() {
            let start = wheels.indices.contains(index) ? wheel.nearestRow(to: wheels[index].row) : 0
            change.recordReload(wheel: index, from: start, to: wheel.row)
        }

        self = picker
        return change
    }
}
