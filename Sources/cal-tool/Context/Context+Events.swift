import CalKit
import CalSupport

extension Context {
    var storePath: String {
        FileSystem.absolute(arguments[.store] ?? EventStore.defaultPath(environment: environment))
    }

    /// The events to show: those of the `--calendar`s, or else all but the hidden ones, which only an ID finds.
    var source: any EventSource {
        get throws {
            let hidden = hiddenCalendars
            guard !hidden.isEmpty else { return try chosenEvents }
            return try allEvents.hiding(calendars: hidden)
        }
    }

    /// The calendars that views leave out. Whoever names calendars or files wants to see them.
    var hiddenCalendars: Set<String> {
        guard !arguments.has(.calendar), !arguments.has(.file) else { return [] }
        return Set(settings.hidden)
    }

    /// The events of the `--calendar`s, or else all, hidden or not.
    var chosenEvents: any EventSource {
        get throws {
            let events = try allEvents
            let names = try chosenCalendars()
            guard !names.isEmpty else { return events }
            return events.restricted(toCalendars: names)
        }
    }

    /// The store, for a command that changes it.
    func storeToChange() throws(Failure) -> EventStore {
        guard !arguments.has(.file) else {
            throw .usage("--file is only for reading; to put its events in the store, run `cal-tool import FILE`")
        }
        return store
    }

    /// The `--calendar`s, each of which exists. None means all.
    func chosenCalendars() throws -> Set<String> {
        let names = arguments.values(of: .calendar)
        for name in names {
            try requireCalendar(name)
        }
        return Set(names)
    }

    /// The one `--calendar` that new events go to. It need not exist.
    func targetCalendar() throws(Failure) -> String? {
        let names = Set(arguments.values(of: .calendar))
        guard names.count <= 1 else { throw .usage("events go to one calendar; give --calendar once") }
        guard let name = names.first else { return nil }
        guard !name.trimmed.isEmpty else { throw .usage("--calendar needs a name, and was given an empty one") }
        return name
    }

    func requireCalendar(_ name: String) throws {
        let known = try allEvents.calendars().map(\.name)
        guard !known.contains(name) else { return }

        let problem = "no calendar is named \(name.quoted)"
        guard !known.isEmpty else { throw Failure.failed("\(problem); there are none yet") }

        let advice = name.suggestion(from: known, else: "`cal-tool calendars` lists them")
        throw Failure.failed("\(problem); \(advice)")
    }

    /// The occurrences on `days`, with a warning for each series that was cut short.
    func agenda(for days: ClosedRange<Day>) throws -> Agenda {
        let zone = try zone
        let agenda = try source.agenda(for: days, in: zone)
        console.report(cutShort: agenda.cutShort)
        return agenda
    }

    func load(_ paths: [String]) throws -> [ICSInput] {
        for path in paths where path.isURL {
            let isAlsoAFile = FileSystem.kind(of: path) != nil
            guard isAlsoAFile else { throw Failure.download }
        }
        return try ICSInput.open(paths)
    }

    func readFiles() throws -> ICSFile {
        let inputs = try load(arguments.values(of: .file))
        let file = try ICSFile(inputs, zones: zones, ownAddresses: settings.ownAddresses, clock: clock)
        console.report(file.report)
        return file
    }

    /// Refuses to write over the store or its journals, whichever way they are named.
    func requireNotStore(_ path: String) throws(Failure) {
        guard store.isOwnFile(path) else { return }
        throw .failed("\(path) is the store itself; choose another file")
    }
}
