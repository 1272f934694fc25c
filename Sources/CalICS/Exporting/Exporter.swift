import CalDates
import CalSupport

/// Writes items as iCalendar, holding only one of them in memory at a time.
package struct Exporter<Listing: ItemListing> {
    private static var bufferSize: Int { 1 << 18 }

    private let listing: Listing
    /// Empty for all calendars.
    private let calendars: Set<String>
    /// `nil` for all items.
    private let ids: Set<String>?
    private let definitions: ZoneDefinitions

    package init(_ listing: Listing, calendars: Set<String>, ids: Set<String>?, zones: ZoneDatabase) {
        self.listing = listing
        self.calendars = calendars
        self.ids = ids
        definitions = ZoneDefinitions(zones: zones)
    }

    package func export(to write: ([UInt8]) throws -> Void) throws -> ExportReport {
        let plan = try planForOneFile()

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

        return try forEachUID { copies in
            var needs = ExportPlan.Needs()
            for copy in copies {
                needs.add(copy.summary)
                needs.addWrittenDays(of: copy)
            }

            let ownHeaders = headers.filter { needs.calendars.contains($0.name) }
            let plan = ExportPlan(forItem: needs, headers: ownHeaders, definitions: definitions)

            try write(VdirName.of(uid: copies[0].uid), plan.opening + plan.text(of: copies) + ExportPlan.closing)
        }
    }

    private func planForOneFile() throws -> ExportPlan {
        var needs = ExportPlan.Needs()
        var hasUndatedZones = false
        try listing.forEachSummary { summary in
            guard isWanted(summary) else { return }
            needs.add(summary)
            hasUndatedZones = hasUndatedZones || summary.hasUndatedZones
        }
        if hasUndatedZones {
            try listing.forEachItem(where: { isWanted($0) && $0.hasUndatedZones }, { needs.addWrittenDays(of: $0) })
        }

        // A calendar that gives no item has a say in the properties only if none gives any.
        var headers = try listing.headers().filter { isWanted(calendar: $0.name) }
        if !needs.calendars.isEmpty {
            headers.removeAll { !needs.calendars.contains($0.name) }
        }
        return ExportPlan(needs, headers: headers, keepsUnusedZones: ids == nil, definitions: definitions)
    }

    private func isWanted(calendar: String) -> Bool {
        calendars.isEmpty || calendars.contains(calendar)
    }

    private func isWanted(_ item: ItemSummary) -> Bool {
        isWanted(calendar: item.calendar) && ids?.contains(item.id) != false
    }

    /// Calls `body` with the copies of each `UID`, in order of their calendars' names.
    private func forEachUID(_ body: ([ListedItem]) throws -> Void) throws -> ExportReport {
        var report = ExportReport()
        var copies: [ListedItem] = []

        func finishUID() throws {
            guard !copies.isEmpty else { return }
            report.seriesCount += 1
            if copies.count > 1, let first = copies.first {
                copies.sort { $0.summary.calendar < $1.summary.calendar }
                if copies.contains(where: { $0.text != first.text }) {
                    report.differingUIDs.append(first.uid)
                }
            }
            try body(copies)
            copies.removeAll(keepingCapacity: true)
        }

        try listing.forEachItem(where: isWanted) { item in
            try Cancellation.check()
            if !copies.isEmpty, !copies[0].uid.hasSameBytes(as: item.uid) {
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
