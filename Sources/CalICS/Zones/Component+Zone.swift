import CalDates
import CalEvents
import CalSupport

extension Component {
    /// A `VTIMEZONE` called `name` that gives `zone`'s offsets from the year before `day` on.
    init(describing zone: Zone, as name: String, from day: Day) {
        self.init(name: "VTIMEZONE")
        properties = [ContentLine("TZID", text: name)]
        let rules = zone.rules
        let opening = WallTime(Day(max(1, day.year - 1), 1, 2))
        let openingInstant = zone.instant(at: opening)
        let listed = rules.transitionsBeforeTail.filter { $0.instant > openingInstant }
        let tailChanges = rules.tailChanges(after: listed.last?.instant ?? openingInstant)

        var current = rules.transitions.last { $0.instant <= openingInstant }?.setting ?? rules.initial
        if listed.isEmpty, let next = tailChanges.first { current = rules.tail[1 - next.index].setting }
        var observances = [(before: current.offset, setting: current, onsets: [opening])]
        for transition in listed where transition.setting != current {
            let onset = transition.instant.wallTime(offset: current.offset)
            if let index = observances.firstIndex(where: {
                ($0.before, $0.setting) == (current.offset, transition.setting)
            }) {
                observances[index].onsets.append(onset)
            } else {
                observances.append((current.offset, transition.setting, [onset]))
            }
            current = transition.setting
        }
        children = observances.map { Component(changingFrom: $0.before, to: $0.setting, at: $0.onsets) }
        for (index, instant) in tailChanges {
            let (change, before) = (rules.tail[index], rules.tail[1 - index].setting.offset)
            var observance = Component(
                changingFrom: before, to: change.setting, at: [instant.wallTime(offset: before)])
            observance.properties.append(ContentLine("RRULE", value: change.rule.description))
            children.append(observance)
        }
    }

    private init(changingFrom before: Int, to setting: ZoneRules.Setting, at onsets: [WallTime]) {
        self.init(name: setting.isDaylight ? "DAYLIGHT" : "STANDARD")
        properties = [
            ContentLine("DTSTART", time: .floating(onsets[0])),
            ContentLine("TZOFFSETFROM", value: Libical.string(utcOffset: before)),
            ContentLine("TZOFFSETTO", value: Libical.string(utcOffset: setting.offset)),
        ]
        if !setting.name.isEmpty { properties.append(ContentLine("TZNAME", text: setting.name)) }
        // Some readers forget DTSTART when there are RDATEs, so it is listed again.
        if onsets.count > 1 { properties += onsets.map { ContentLine("RDATE", time: .floating($0)) } }
    }
}

extension YearlyChange {
    fileprivate var rule: RecurrenceRule {
        var rule = RecurrenceRule(.yearly)
        // A change at 24:00 on a Thursday is, to iCalendar, one at 00:00 on a Friday.
        let shift = secondOfDay.floorDivided(by: .day)
        let first =
            Month(2001, month).firstDay
            + ((earliestDay > 0 ? earliestDay - 1 : Month(2001, month).dayCount + earliestDay) + shift)
        let window = first...(first + (weekday == nil ? 0 : 6))
        let owner = Month(containing: first)
        let number = first - owner.firstDay + 1
        let ordinal =
            window.upperBound == owner.lastDay && earliestDay < 0 ? -1 : number % 7 == 1 ? number / 7 + 1 : nil
        rule.weekdays = weekday.map { [.init($0.advanced(by: shift))] } ?? []
        if window.upperBound > owner.lastDay {
            rule.daysOfYear = window.map { $0 - (owner.number > 2 ? Day(2002, 1, 1) : Day(2000, 12, 31)) }
            return rule
        }
        rule.months = [.init(owner.number)]
        if let ordinal, weekday != nil {
            rule.weekdays[0].ordinal = ordinal
        } else {
            rule.daysOfMonth = Array(number..<number + window.count)
        }
        return rule
    }
}
