import CalICS

/// An item as the other side has it.
struct DownloadedItem: Sendable {
    enum Reading: Sendable {
        case item(DownloadedItem)
        case gone
        /// The cause and the remedy.
        case failed(String)
    }

    let href: Href
    let etag: String?
    let text: [UInt8]
    let item: CalendarItem

    static func reading(_ download: Download, with reader: ItemFileReader) -> Reading {
        switch download.outcome {
        case .gone:
            return .gone
        case .failed(let reason):
            return .failed(reason)
        case .text(let text, let etag):
            do {
                return .item(
                    DownloadedItem(href: download.href, etag: etag, text: text, item: try reader.item(in: text)))
            } catch {
                let cause = error.message.prefix { $0 != ";" }
                return .failed("it cannot be read (\(cause)); mend or delete it on the other side")
            }
        }
    }
}
