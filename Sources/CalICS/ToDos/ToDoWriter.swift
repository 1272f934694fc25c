import CalDates
import CalEvents
import CalSupport
import Foundation

/// Brings a to-do's text up to date with its members, leaving every line alone that still says what is meant.
struct ToDoWriter {
    let uid: String
    let now: Date

    /// The text of a new to-do.
    func written(_ toDo: ToDo) throws(ICSError) -> OtherComponent {
        var component = Component(name: "VTODO")
        component.properties = [ContentLine("UID", text: uid), ContentLine("DTSTAMP", date: now)]
        component.properties += ToDoLineGroup.allCases.flatMap { $0.lines(of: toDo) }
        component.properties += [ContentLine("CREATED", date: now), ContentLine("LAST-MODIFIED", date: now)]
        component.children = toDo.alarms.map(Component.init)
        return try readBack(component, writtenFor: toDo, usage: ZoneUsage())
    }

    /// The text of `stored`, changed to say `toDo` and marked as newer, so that an old export does not undo the change.
    func written(_ toDo: ToDo, over stored: OtherComponent) throws(ICSError) -> OtherComponent {
        let reader = ToDoReader(stored.source, uid: uid)
        var component = changedComponent(of: reader, to: toDo)
        guard component != reader.component else { return stored }

        let time = max(now, Date(Instant(seconds: stored.changed + 1)))
        component.set(ContentLine("DTSTAMP", date: time))
        component.set(ContentLine("LAST-MODIFIED", date: time))
        component.set(ContentLine("SEQUENCE", integer: stored.sequence + 1))
        return try readBack(component, writtenFor: toDo, usage: stored.source.usage)
    }

    private func changedComponent(of reader: ToDoReader, to toDo: ToDo) -> Component {
        let old = reader.toDo
        var component = reader.component

        // Floating times take their zone from the start, so they are spelled out when that changes.
        let startChangedForm = old.start?.zone != toDo.start?.zone || old.start?.isAllDay != toDo.start?.isAllDay

        for group in ToDoLineGroup.allCases {
            let spellsOutTimes = startChangedForm && group.hasTimes
            let wanted = group.lines(of: toDo)

            var isUpToDate = !spellsOutTimes && wanted == group.lines(of: old)
            if group == .due, component["DUE"] == nil, component["DURATION"] != nil {
                // A length counts from the start, which is written by now.
                let length = component["DURATION"].flatMap { Libical.duration($0.value) }
                isUpToDate = length.flatMap { toDo.start?.due(after: $0) } == toDo.due
            }
            guard !isUpToDate else { continue }

            var replacement = LineReplacement(with: wanted, spellsOutTimes: spellsOutTimes, owns: group.owns) { line in
                group.lines(of: reader.toDo(of: [line]))
            }
            component.properties = replacement.applied(to: component.properties)
        }

        component.properties.removeAll { line in
            StaleDetails.isOutdated(
                line.name, hasNewDescription: toDo.notes != old.notes, hasNewPlace: toDo.location != old.location)
        }
        if toDo.alarms != old.alarms {
            component.children = EventWriter.children(component.children, withAlarms: toDo.alarms)
        }
        return component
    }

    private func readBack(_ component: Component, writtenFor toDo: ToDo, usage: ZoneUsage) throws(ICSError)
        -> OtherComponent
    {
        let times = [toDo.start, toDo.due].compactMap(\.self) + toDo.extraDates + toDo.excludedDates
        let reader = ComponentReader(scope: ZoneScope(usage, adding: times.compactMap(\.zone?.withCheckedDefinition)))
        var ignored = WarningLog(file: "")

        guard !uid.trimmed.isEmpty, case .other(let read) = reader.read(component, uid: uid, log: &ignored)?.content
        else { throw ICSError(.unwritableEvent, "\(toDo.summary.quoted) cannot be written; it needs a UID") }
        return read
    }
}
