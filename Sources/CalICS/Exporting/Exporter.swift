import CalDates
import CalEvents
import CalSupport

/// What an export needs to know of an item before it writes the first byte.
package struct ItemSummary {
    package let id: String
    package let calendar: String
    package let firstDay: Day?
    package let usage: ZoneUsage

    package init(id: String, calendar: String, firstDay: Day?, usage: ZoneUsage) {
        (self.id, self.calendar, self.firstDay, self.usage) = (id, calendar, firstDay, usage)
    }
}

/// An item's text, which is nearly always all that an export needs, and a way to get the rest.
package struct ListedItem {
    let summary: ItemSummary
    let uid: String
    let text: [UInt8]
    let load: () throws -> CalendarItem

    package init(_ summary: ItemSummary, uid: String, text: [UInt8], load: @escaping () throws -> CalendarItem) {
        (self.summary, self.uid, self.text, self.load) = (summary, uid, text, load)
    }
}

/// The contents of memory or of a store, which do not change while they are listed.
package protocol ItemListing {
    func headers() throws -> [CalendarHeader]
    func forEachSummary(_ body: (ItemSummary) throws -> Void) throws
    /// In order of `UID`.
    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) throws
}

/// Writes items as iCalendar, holding only one of them in memory at a time.
package struct Exporter<Listing: ItemListing> {
    private static var bufferSize: Int { 1 << 18 }

    private let listing: Listing
    private let calendars: Set<String>
    private let ids: Set<String>?
    private let zones: ZoneResolver

    package init(_ listing: Listing, calendars: Set<String>, ids: Set<String>?, zones: ZoneDatabase) {
        (self.listing, self.calendars, self.ids, self.zones) = (listing, calendars, ids, ZoneResolver(database: zones))
    }

    package func export(to write: ([UInt8]) throws -> Void) throws -> ExportReport {
        var needs = ExportPlan.Needs()
        try listing.forEachSummary { if isWanted($0) { needs.add($0) } }
        let chosen = try listing.headers().filter { calendars.isEmpty || calendars.contains($0.name) }
        let headers = needs.calendars.isEmpty ? chosen : chosen.filter { needs.calendars.contains($0.name) }
        let plan = ExportPlan(needs, headers: headers, keepsUnusedZones: ids == nil, resolver: zones)
        var buffer = plan.opening
        let report = try forEachUID { copies in
            buffer += try plan.text(of: copies)
            guard buffer.count >= Self.bufferSize else { return }
            try write(buffer)
            buffer.removeAll(keepingCapacity: true)
        }
        try write(buffer + ExportPlan.closing)
        return report
    }

    package func exportSeparately(to write: (String, [UInt8]) throws -> Void) throws -> ExportReport {
        let headers = try listing.headers()
        var plans: [ExportPlan.Needs: ExportPlan] = [:]
        return try forEachUID { copies in
            var needs = ExportPlan.Needs()
            for copy in copies { needs.add(copy.summary) }
            let own = headers.filter { needs.calendars.contains($0.name) }
            let plan = plans[needs] ?? ExportPlan(needs, headers: own, keepsUnusedZones: false, resolver: zones)
            plans[needs] = plan
            try write(Self.fileName(for: copies[0].uid), plan.opening + plan.text(of: copies) + ExportPlan.closing)
        }
    }

    private func isWanted(_ item: ItemSummary) -> Bool {
        (calendars.isEmpty || calendars.contains(item.calendar)) && ids?.contains(item.id) != false
    }

    /// Calls `body` with the copies of each `UID`, in order of their calendars' names.
    private func forEachUID(_ body: ([ListedItem]) throws -> Void) throws -> ExportReport {
        var (report, copies) = (ExportReport(), [ListedItem]())
        func flush() throws {
            guard let first = copies.first else { return }
            report.seriesCount += 1
            if copies.dropFirst().contains(where: { $0.text != first.text }) { report.differingUIDs.append(first.uid) }
            try body(copies.count == 1 ? copies : copies.sorted { $0.summary.calendar < $1.summary.calendar })
            copies.removeAll(keepingCapacity: true)
        }
        try listing.forEachItem(where: isWanted) { item in
            if copies.first?.uid.utf8.elementsEqual(item.uid.utf8) == false { try flush() }
            if !item.text.isEmpty { copies.append(item) }
        }
        try flush()
        return report
    }

    /// The `UID` if that is safe on any file system. Otherwise its safe part and a hash, so that no two names clash.
    private static func fileName(for uid: String) -> String {
        let safe = uid.utf8.prefix(100).filter { $0.isLetter || $0.isDigit || $0 == "-" || $0 == "@" || $0 == "." }
        let name = String(utf8: safe.drop { $0 == "." || $0 == "-" }.map(\.lowercased))
        var hash = StableHash()
        hash.add(uid)
        return name + (name == uid ? "" : "_" + hash.code(length: 12)) + ".ics"
    }
}
