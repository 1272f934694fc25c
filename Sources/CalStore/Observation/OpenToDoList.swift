import CalEvents

/// A store's open to-dos, for a screen that asks for them after every change. It reads only those that have changed.
package final class OpenToDoList {
    private let store: EventStore
    private var position = StorePosition.unknown
    private var toDos: [ToDo] = []

    package init(_ store: EventStore) {
        self.store = store
    }

    /// As they are now, in no order that means anything.
    package func current() throws -> [ToDo] {
        // The position is taken first, so a change in between is read twice rather than never.
        let news = try store.change(since: position)
        if let change = news.value, change.affectsCalendarList {
            toDos = try store.toDos(openUntil: nil).filter(\.isListedAsOpen)
        } else if let change = news.value, change.affectsToDos {
            let changed = try change.ids.flatMap { id in try store.toDos(named: id).filter { $0.id == id } }
            toDos.removeAll { change.ids.contains($0.id) }
            toDos += changed.filter(\.isListedAsOpen)
        }
        position = news.position
        return toDos
    }
}
