import CalDates
import CalSupport

/// The coded form of the text that an event was read from.
struct SourceForm: Codable {
    private struct Reference: Codable {
        let name: String
        let zone: String?
    }

    private let lines: CodedLines
    /// Ties the lines to their event. It shows a mix-up, but no forgery, so the writer still checks the lines.
    private let check: String
    private let namedZones: [Reference]?
    private let floatingZones: [Reference]?
    private var isUndated: Bool?

    init(_ source: SourceText, uid: String, _ zones: ZoneNamer) {
        func form(of reference: ZoneReference) -> Reference {
            Reference(name: reference.name, zone: reference.zone.map(zones.name))
        }

        lines = CodedLines(source.bytes)
        check = Self.check(of: source.bytes, uid: uid)
        namedZones = source.usage.named.unlessEmpty?.map(form)
        floatingZones = source.usage.floating.unlessEmpty?.map(form)
        if source.isUndated {
            isUndated = true
        }
    }

    func value(uid: String, _ zones: ZoneFinder) throws -> SourceText {
        func reference(from form: Reference) throws -> ZoneReference {
            ZoneReference(name: form.name, zone: try form.zone.map(zones.zone))
        }

        guard check == Self.check(of: lines.bytes, uid: uid) else {
            let problem = "the source of the event \(uid.quoted) was changed, or is another event's"
            throw zones.decoder.refusal("\(problem); restore it, or leave \"source\" out")
        }

        var usage = ZoneUsage()
        usage.named = try namedZones?.map(reference) ?? []
        usage.floating = try floatingZones?.map(reference) ?? []
        return SourceText(lines.bytes, usage: usage, isUndated: isUndated ?? false, isUnchecked: true)
    }

    private static func check(of bytes: [UInt8], uid: String) -> String {
        var hash = StableHash()
        hash.add(uid)
        hash.add(bytes)
        return hash.code(length: 10)
    }
}
