import CalDates
import CalSupport

/// Writes items as iCalendar, holding only one of them in memory at a time.
package struct Exporter {
    private static var bufferSize: Int { 1 << 18 }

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
                needs.add(try listing.summary(of: copy), text: copy.text)
            }

            let ownHeaders = headers.filter { needs.calendars.contains($0.name) }
            let plan = ExportPlan(forItem: needs, headers: ownHeaders, definitions: definitions)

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

        // A calendar that gives no item has a say in the properties only if none gives any.
        var headers = try listing.headers().filter { selection.includes(calendar: $0.name) }
        if !needs.calendars.isEmpty {
            headers.removeAll { !needs.calendars.contains($0.name) }
        }
        return ExportPlan(needs, headers: headers, keepsUnusedZones: selection.ids == nil, definitions: definitions)
    }

    /// Calls `body` with the copies of each `UID`, in order of their calendars' names.
    private func forEachUID(_ body: ([ListedItem]) throws -> Void) throws -> ExportReport {
        var report = ExportReport()
        var copies: [ListedItem] = []

        func finishUID() throws {
            guard !copies.isEmpty else { return }
            report.seriesCount += 1
            if copies.count > 1, let first = copies.first {
                copies.sort { $0.calendar < $1.calendar }
                if copies.contains(where: { $0.text != first.text }) {
                    report.differingUIDs.append(first.uid)
                }
            }
            try body(copies)
            copies.removeAll(keepingCapacity: true)
        }

        try listing.forEachItem(of: selection) { item in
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
