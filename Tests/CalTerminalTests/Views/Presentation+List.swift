import CalEvents
import CalTerminal

extension Presentation {
    /// The listing of an agenda whose occurrences come `batchSize` at a time.
    func list(_ agenda: Agenda, batchSize: Int = .max) -> String {
        var text = ""
        var listing = Listing(.agenda(agenda.days), presentation: self)
        for start in stride(from: 0, to: agenda.occurrences.count, by: batchSize) {
            listing.add(Array(agenda.occurrences[start...].prefix(batchSize))) { text += $0 }
        }
        listing.finish { text += $0 }
        return text
    }
}
