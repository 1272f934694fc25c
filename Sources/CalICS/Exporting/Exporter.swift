import CalDates
import CalEvents
import CalSupport

/// Writes items as iCalendar, holding only one of them in memory at a time.
package struct Exporter {
    private static let bufferSize = 256 << 10
    /// What an import of a vdir needs to give the calendar its name and colour again. The calendar's other properties
    /// would be taken for the item's: vdirsyncer knows a file by the first `UID` in it.
    private static let propertiesOfItems: Set<String> = [
        "PRODID", "CALSCALE", "X-WR-CALNAME", "X-APPLE-CALENDAR-COLOR", "COLOR", "X-OUTLOOK-COLOR",
    ]

    private let listing: any ItemListing
    private let selection: ItemSelection
    private let definitions: ZoneDefinitions

    package init(_ listing: any ItemListing, calendars: Set<String>, ids: Set<String>?, zones: ZoneDatabase) {
        self.listing = listing
        selection = ItemSelection(calendars: calendars, ids: ids)
        definitions = ZoneDefinitions(zones: zones)
    }

    package func export(to write: ([UInt8]) throws -> Void) throws -> ExportReport {
        let plan = try planForOneFile()

        var buffer = plan.opening
        let report = try forEachUID { copies in
            buffer += try plan.text(of: copies, in: listing)
            if buffer.count >= Self.bufferSize {
                try write(buffer)
                buffer.removeAll(keepingCapacity: true)
            }
        }

        try write(buffer + ExportPlan.closing)
        return report
    }

    package func exportSeparately(to write: (String, [UInt8]) throws -> Void) throws -> ExportReport {
        let headers = try listing.headers()

        return try forEachUID { copies in
            let plan = try planForVdirFile(of: copies, headers: headers)
            let text = try plan.text(of: copies, in: listing)
            try write(VdirName.of(uid: copies[0].uid), plan.opening + text + ExportPlan.closing)
        }
    }

    private func planForOneFile() throws -> ExportPlan {
        var needs = ExportPlan.Needs()
        var idsWithUndatedZones: Set<String> = []
        try listing.forEachSummary(of: selection) { summary in
            if summary.hasUndatedZones {
                idsWithUndatedZones.insert(summary.id)
            } else {
                needs.add(summary)
            }
        }

        if !idsWithUndatedZones.isEmpty {
            try listing.forEachItem(of: ItemSelection(calendars: [], ids: idsWithUndatedZones)) { item in
                needs.add(try listing.summary(of: item), text: item.text)
            }
        }

        // The properties come from the calendars that have items in the export, if any has.
        var headers = try listing.headers().filter { selection.includes(calendar: $0.name) }
        if !needs.calendars.isEmpty {
            headers.removeAll { !needs.calendars.contains($0.name) }
        }
        return ExportPlan(
            needs, properties: sharedProperties(of: headers), headers: headers, keepsUnusedZones: selection.ids == nil,
            definitions: definitions)
    }

    private func planForVdirFile(of copies: [ListedItem], headers allHeaders: [CalendarHeader]) throws -> ExportPlan {
        var needs = ExportPlan.Needs()
        for copy in copies {
            needs.add(try listing.summary(of: copy), text: copy.text)
        }

        let headers = allHeaders.filter { needs.calendars.contains($0.name) }
        var properties = sharedProperties(of: headers).filter { Self.propertiesOfItems.contains($0.name) }

        // The item's own default zone spares its lines a `TZID`, whatever other files have told its calendar.
        let floating = Set(needs.usages.flatMap(\.floating))
        if floating.count == 1, let name = floating.first?.name, definitions.resolver.ianaZone(named: name) != nil {
            properties.append(ContentLine("X-WR-TIMEZONE", text: name))
        }
        return ExportPlan(
            needs, properties: properties, headers: headers, keepsUnusedZones: false, definitions: definitions)
    }

    /// The properties that all calendars have alike.
    private func sharedProperties(of headers: [CalendarHeader]) -> [ContentLine] {
        guard let first = headers.first else { return [] }
        let others = headers.dropFirst().map { Set($0.exportedProperties) }
        return first.exportedProperties.filter { line in others.allSatisfy { $0.contains(line) } }
    }

    /// Calls `body` with the copies of each `UID`, in order of their calendars' names.
    private func forEachUID(_ body: ([ListedItem]) throws -> Void) throws -> ExportReport {
        var report = ExportReport()
        var copies: [ListedItem] = []

        func finishUID() throws {
            copies.sort { $0.calendar < $1.calendar }
            guard let first = copies.first else { return }

            report.seriesCount += 1
            if copies.dropFirst().contains(where: { $0.text != first.text }) {
                report.differingUIDs.append(first.uid)
            }
            try body(copies)
            copies.removeAll(keepingCapacity: true)
        }

        try listing.forEachItem(of: selection) { item in
            try Cancellation.check()
            if let last = copies.last, !last.uid.utf8.elementsEqual(item.uid.utf8) {
                try finishUID()
            }
            if !item.text.isEmpty {
                copies.append(item)
            }
        }
        try finishUID()
        return report
    }
}

/// The contents of memory or of a store, which do not change while they are listed.
package protocol ItemListing {
    func headers() throws -> [CalendarHeader]
    /// In the same order each time.
    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) throws
    /// In order of `UID`.
    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) throws

    func summary(of item: ListedItem) throws -> ItemSummary
    func whole(_ item: ListedItem) throws -> CalendarItem
}

/// Which items to list.
package struct ItemSelection {
    /// Empty for all calendars.
    let calendars: Set<String>
    /// `nil` for all items.
    package let ids: Set<String>?

    package func includes(id: @autoclosure () -> String, calendar: String) -> Bool {
        includes(calendar: calendar) && ids?.contains(id()) != false
    }

    func includes(calendar: String) -> Bool {
        calendars.isEmpty || calendars.contains(calendar)
    }
}

/// What an export needs to know of an item before it writes the first byte.
package struct ItemSummary {
    package let id: String
    package let calendar: String
    /// The days that its events can touch, if it has events.
    package let days: ClosedRange<Day>?
    package let usage: ZoneUsage

    package init(id: String, calendar: String, days: ClosedRange<Day>?, usage: ZoneUsage) {
        self.id = id
        self.calendar = calendar
        self.days = days
        self.usage = usage
    }

    /// Whether only its text can tell on which days it uses its zones.
    var hasUndatedZones: Bool { days == nil && !usage.isEmpty }
}

/// An item's text, which is nearly always all that an export needs. Its listing gives the rest.
package struct ListedItem {
    package let uid: String
    package let calendar: String
    let text: [UInt8]

    package init(uid: String, calendar: String, text: [UInt8]) {
        self.uid = uid
        self.calendar = calendar
        self.text = text
    }
}

extension MemoryItems: ItemListing {
    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) rethrows {
        for item in inOrder where selection.includes(id: item.held.id, calendar: item.held.calendar) {
            try body(summary(of: item))
        }
    }

    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) rethrows {
        for held in inOrder.map(\.held) where selection.includes(id: held.id, calendar: held.calendar) {
            try body(ListedItem(uid: held.item.uid, calendar: held.calendar, text: held.item.sources.flatMap(\.bytes)))
        }
    }

    func summary(of item: ListedItem) throws -> ItemSummary {
        try summary(of: find(item))
    }

    func whole(_ item: ListedItem) throws -> CalendarItem {
        try find(item).held.item
    }

    private var inOrder: [SpannedItem] {
        itemsByUID.sorted { $0.key.lexicographicallyPrecedes($1.key) }.flatMap(\.value)
    }

    private func summary(of item: SpannedItem) -> ItemSummary {
        ItemSummary(id: item.held.id, calendar: item.held.calendar, days: item.span, usage: item.held.item.usage)
    }

    private func find(_ item: ListedItem) throws(ICSError) -> SpannedItem {
        guard let found = spannedItem(uid: item.uid, in: item.calendar) else {
            throw ICSError(.unwritableEvent, "the event \(item.uid.quoted) is not in the file")
        }
        return found
    }
}
