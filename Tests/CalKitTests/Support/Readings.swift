import CalKit
import Foundation
import TestSupport
import Testing

/// Some files, read in the three ways that have to agree: directly, through a store, and from that store's export.
struct Readings {
    let file: ICSFile
    let store: EventStore
    let export: Export

    private let reread: ICSFile
    private let storeWarnings: [ICSWarning]
    /// Holds the store's file for as long as the readings live.
    private let folder: ScratchFolder

    /// Reads the files in order. The store gets each in an import of its own.
    init(inputs: [ICSInput], zones: ZoneDatabase = Fixtures.zones) throws {
        file = try ICSFile(inputs, zones: zones)

        folder = try ScratchFolder()
        store = EventStore(at: folder["store.db"], zones: zones)
        var warnings: [ICSWarning] = []
        for input in inputs {
            warnings += try store.importEvents(from: [input]).warnings
        }
        storeWarnings = warnings

        export = try Export(of: store)
        reread = try ICSFile([ICSInput(export.data)], zones: zones)
    }

    /// Reads each text as a file.
    init(_ texts: String..., zones: ZoneDatabase = Fixtures.zones) throws {
        try self.init(inputs: texts.map { ICSInput($0.utf8) }, zones: zones)
    }

    /// Reads one file.
    init(bytes: some Sequence<UInt8>) throws {
        try self.init(inputs: [ICSInput(bytes)])
    }

    /// Reads one event with these lines and a `UID`. The first of them is line 5 of the file.
    init(event lines: String...) throws {
        try self.init(vcalendar(component("VEVENT", ["UID:a"] + lines)))
    }

    /// Expects `question` to have the same answer in all three ways.
    func expect<Answer: Equatable>(
        _ expected: Answer,
        sourceLocation: SourceLocation = #_sourceLocation,
        from question: (any ICSExporting) throws -> Answer
    ) throws {
        let direct = try question(file)
        #expect(direct == expected, "read directly", sourceLocation: sourceLocation)

        let stored = try question(store)
        #expect(stored == expected, "through a store", sourceLocation: sourceLocation)

        let exported = try question(reread)
        #expect(exported == expected, "from the store's export", sourceLocation: sourceLocation)
    }

    /// Expects the occurrences on `days`, in order, to have these values of `aspect`.
    func expect<Value: Equatable>(
        _ aspect: KeyPath<Occurrence, Value>,
        _ expected: [Value],
        on days: ClosedRange<Day> = Day(2024, 1, 1)...Day(2024, 12, 31),
        in viewer: String = "UTC",
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let zone = try Fixtures.zone(viewer)
        try expect(expected, sourceLocation: sourceLocation) { source in
            let agenda = try source.agenda(for: days, in: zone)
            #expect(agenda.cutShort.isEmpty, sourceLocation: sourceLocation)
            return agenda.occurrences.map { $0[keyPath: aspect] }
        }
    }

    /// Expects exactly these warnings, from the direct reading and from the store's imports.
    func expectWarnings(_ kinds: [ICSWarning.Kind], sourceLocation: SourceLocation = #_sourceLocation) {
        #expect(file.report.warnings.map(\.kind) == kinds, "read directly", sourceLocation: sourceLocation)
        #expect(storeWarnings == file.report.warnings, "through a store", sourceLocation: sourceLocation)
    }
}
