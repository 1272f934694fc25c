import CalDates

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
        guard mode != self.mode else { return WheelChange() }
        return reload(as: copy(mode: mode))
    }

    /// Changes the titles, the order and direction of the wheels, and the clock.
    @discardableResult
    public mutating func setLocale(_ locale: CalendarLocale) -> WheelChange {
        guard locale != self.locale else { return WheelChange() }
        return reload(as: copy(locale: locale))
    }

    /// Shows the same date in another calendar system.
    @discardableResult
    public mutating func setSystem(_ system: CalendarSystem) -> WheelChange {
        guard system != self.system else { return WheelChange() }
        return reload(as: copy(system: system))
    }

    /// Changes the interval, and rounds the date down to it. One that is not a divisor of 60 from 1 to 30 means 1.
    @discardableResult
    public mutating func setMinuteInterval(_ minutes: Int) -> WheelChange {
        let changed = copy(minuteInterval: minutes)
        guard changed.minuteInterval != minuteInterval else { return WheelChange() }
        return reload(as: changed)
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
            var start = 0
            if wheels.indices.contains(index) {
                start = wheel.nearestRow(to: wheels[index].row)
            }
            change.recordReload(wheel: index, from: start, to: wheel.row)
        }

        self = picker
        return change
    }
}
