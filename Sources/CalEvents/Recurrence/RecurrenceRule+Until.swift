import CalDates

extension RecurrenceRule {
    /// The last time on the wall clock that `until` allows, taken as written.
    var lastWallTime: WallTime {
        guard let until else { return .endOfTime }
        return min(until.lastWallTime, .endOfTime)
    }
}

/// A time as the `UNTIL` of a rule.
extension EventTime {
    /// The last second that it covers, which for a date is 23:59:59.
    var lastWallTime: WallTime {
        guard isAllDay else { return wallTime }
        return wallTime.adding(seconds: .day - 1)
    }

    /// The date that it means on an all-day series.
    var lastDayOfAllDaySeries: Day {
        guard case .utc(let time) = self else { return wallTime.day }

        // Exchange writes the last day's local midnight in UTC, which east of Greenwich is the evening before.
        let isEasternMidnight = time.secondOfDay > 12 * .hour && time.secondOfDay.isMultiple(of: 30 * .minute)
        guard isEasternMidnight else { return time.day }
        return time.day + 1
    }
}
