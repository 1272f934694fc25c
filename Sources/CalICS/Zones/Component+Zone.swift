import CalDates
import CalEvents
import CalSupport

extension Component {
    /// A `VTIMEZONE` called `name` that gives `zone`'s offsets from the year before `day` on.
    init(describing zone: Zone, as name: String, from day: Day) {
        self.init(name: "VTIMEZONE")
        properties = [ContentLine("TZID", text: name)]

        let rules = zone.rules.withSummerAsDaylight
        let opening = WallTime(Day(max(1, day.year - 1), 1, 2))
        let openingInstant = zone.instant(at: opening)
        let listed = rules.transitionsBeforeTail.filter { $0.instant > openingInstant }
        let tailChanges = rules.tailChanges(after: listed.last?.instant ?? openingInstant)

        var openingSetting = rules.transitions.last { $0.instant <= openingInstant }?.setting ?? rules.initial
        if listed.isEmpty, let next = tailChanges.first {
            openingSetting = rules.setting(beforeTailChange: next.index)
        }
        var parts = [ZonePart(offsetBefore: openingSetting.offset, setting: openingSetting, onsets: [opening])]
        parts.add(listed, following: openingSetting)

        for next in tailChanges {
            let change = rules.tail[next.index]
            let before = rules.setting(beforeTailChange: next.index).offset
            let onset = next.instant.wallTime(offset: before)
            parts.append(ZonePart(offsetBefore: before, setting: change.setting, onsets: [onset], rule: change.rule))
        }
        children = parts.map(\.component)
    }
}

/// A `STANDARD` or `DAYLIGHT` part that is to be written.
private struct ZonePart {
    let offsetBefore: Int
    let setting: ZoneRules.Setting
    /// When it starts, on the clocks before it. There is at least one.
    var onsets: [WallTime]
    var rule: RecurrenceRule?

    var component: Component {
        var component = Component(name: setting.isDaylight ? "DAYLIGHT" : "STANDARD")
        component.properties = [
            ContentLine("DTSTART", time: .floating(onsets[0])),
            ContentLine("TZOFFSETFROM", utcOffset: offsetBefore),
            ContentLine("TZOFFSETTO", utcOffset: setting.offset),
        ]

        if !setting.name.isEmpty {
            component.properties.append(ContentLine("TZNAME", text: setting.name))
        }
        // Some readers forget DTSTART when there are RDATEs, so it is listed again.
        if onsets.count > 1 {
            component.properties += onsets.map { ContentLine("RDATE", time: .floating($0)) }
        }
        if let rule {
            component.properties.append(ContentLine("RRULE", rule: rule))
        }
        return component
    }
}

extension [ZonePart] {
    /// Adds each transition as an onset. Those between the same offset and setting share a part.
    fileprivate mutating func add(_ transitions: [ZoneRules.Transition], following first: ZoneRules.Setting) {
        var current = first
        for transition in transitions where transition.setting != current {
            let onset = transition.instant.wallTime(offset: current.offset)
            if let index = firstIndex(where: { $0.offsetBefore == current.offset && $0.setting == transition.setting })
            {
                self[index].onsets.append(onset)
            } else {
                append(ZonePart(offsetBefore: current.offset, setting: transition.setting, onsets: [onset]))
            }
            current = transition.setting
        }
    }
}

extension ZoneRules {
    /// A tail has two changes, which take turns.
    fileprivate func setting(beforeTailChange index: Int) -> Setting {
        tail[1 - index].setting
    }
}
