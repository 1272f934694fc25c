import CalDates
import CalEvents
import CalSupport
import Foundation

/// Stamps a to-do that was made or changed, and has it written and read back.
struct ToDoWriter {
    let uid: String
    let now: Date

    /// The text of a new to-do.
    func written(_ toDo: ToDo) throws(ICSError) -> OtherComponent {
        var component = Component(model: toDo)
        component.setParent(toDo.parentUID)
        component.properties.insert(
            contentsOf: [ContentLine("UID", text: uid), ContentLine("DTSTAMP", date: now)], at: 0)
        component.properties += [ContentLine("CREATED", date: now), ContentLine("LAST-MODIFIED", date: now)]
        return try readBack(component, writtenFor: toDo, usage: ZoneUsage())
    }

    /// The text of `stored`, changed to say `toDo` and stamped as newer, so that an old export does not undo the change.
    func written(_ toDo: ToDo, over stored: OtherComponent) throws(ICSError) -> OtherComponent {
        let original = ParsedModel<ToDo>(stored.source, uid: uid)
        var component = component(of: original, changedTo: toDo)
        guard component != original.component else { return stored }

        let time = max(now, Date(Instant(seconds: stored.changed + 1)))
        component.set(ContentLine("DTSTAMP", date: time))
        component.set(ContentLine("LAST-MODIFIED", date: time))
        component.set(ContentLine("SEQUENCE", integer: stored.sequence + 1))
        return try readBack(component, writtenFor: toDo, usage: stored.source.usage)
    }

    private func component(of original: ParsedModel<ToDo>, changedTo toDo: ToDo) -> Component {
        let old = original.model
        var original = original
        var properties = ToDo.properties

        // A DURATION counts from the new start, and stays if that gives the new due date.
        if !original.component.has("DUE"), let line = original.component["DURATION"] {
            original.model.due = EventDuration(written: line.value).flatMap { toDo.start?.due(after: $0) }
            if original.model.due == toDo.due {
                properties.removeAll { $0.names.contains("DUE") }
            }
        }

        // Floating times take their zone from the start, so they are spelled out when that changes.
        let startChangedForm = old.start?.zone != toDo.start?.zone || old.start?.isAllDay != toDo.start?.isAllDay
        var component = original.component(changedTo: toDo, in: properties, spellingOutTimes: startChangedForm)

        let stale = StaleDetails(hasNewDescription: toDo.notes != old.notes, hasNewPlace: toDo.location != old.location)
        component.properties.removeAll { stale.includes($0.name) }
        if toDo.parentUID != old.parentUID {
            component.setParent(toDo.parentUID)
        }
        if toDo.start != old.start || toDo.due != old.due || toDo.rules != old.rules {
            component.properties.removeAll { $0.name == ToDo.firstOpenInstanceName }
        }
        return component
    }

    private func readBack(_ component: Component, writtenFor toDo: ToDo, usage: ZoneUsage) throws(ICSError)
        -> OtherComponent
    {
        let times = [toDo.start, toDo.due].compactMap(\.self) + toDo.extraDates + toDo.excludedDates
        let reader = ComponentReader(scope: ZoneScope(usage, adding: times.compactMap(\.zone?.withCheckedDefinition)))
        var ignored = WarningLog()

        guard !uid.trimmed.isEmpty, case .other(let read) = reader.read(component, uid: uid, log: &ignored)?.content
        else { throw ICSError(.unwritableEvent, "\(toDo.summary.quoted) cannot be written; it needs a UID") }
        return read
    }
}

extension Component {
    fileprivate mutating func setParent(_ uid: String?) {
        properties.removeAll(where: \.namesParent)
        properties += uid.map { [ContentLine("RELATED-TO", text: $0)] } ?? []
    }
}
