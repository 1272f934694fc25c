import CalEvents
import CalSupport
import Foundation

/// A source of events that can write them as iCalendar, losing nothing.
///
/// The output is one `VCALENDAR` in UTF-8 with CRLF, in a fixed order, with a `VTIMEZONE` for each zone that it uses.
public protocol ICSExporting: EventSource {
    /// Hands the chosen events to `write`, a piece at a time.
    @discardableResult
    func export(_ options: ExportOptions, to write: ([UInt8]) throws -> Void) throws -> ExportReport

    /// Hands each chosen `UID` to `write` as a calendar of its own, with a name that is safe for its file.
    @discardableResult
    func exportSeparately(_ options: ExportOptions, to write: (_ fileName: String, [UInt8]) throws -> Void) throws
        -> ExportReport
}

extension ICSExporting {
    /// The chosen events as iCalendar.
    public func icsData(_ options: ExportOptions = ExportOptions()) throws -> Data {
        var data = Data()
        try export(options) { data.append(contentsOf: $0) }
        return data
    }

    /// Writes the chosen events to a file. An existing file is replaced in one step, or not at all.
    ///
    /// - Throws: ``ICSError``, also if the file is a store or another SQLite database.
    @discardableResult
    public func write(to url: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        var report = ExportReport()
        do {
            guard try !FileSystem.contents(of: url.path).isDatabase else {
                let message = "this is a store or another database, and was left untouched; choose another file"
                throw ICSError(.fileSystem, file: url.path, message)
            }
            try FileSystem.replace(url.path) { file in report = try export(options, to: file.write) }
        } catch let error as FileError {
            throw ICSError(error)
        }
        return report
    }

    /// Writes one file for each `UID` into a folder, as khal and vdirsyncer keep them.
    ///
    /// A `UID` keeps the file that it has there, whatever its name, and that is left alone if it says the same. A file
    /// that holds anything else is never replaced or removed.
    @discardableResult
    public func writeVdir(to folder: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        try updateVdir(at: folder, options: options).export
    }

    package func updateVdir(at folder: URL, options: ExportOptions) throws -> VdirReport {
        do {
            var vdir = try VdirFolder(folder.path)
            let report = try exportSeparately(options) { name, text in try vdir.save(text, named: name) }
            return VdirReport(export: report, outdatedFiles: vdir.outdatedFiles.sorted())
        } catch let error as FileError {
            throw ICSError(error)
        }
    }
}

/// What an export into a folder did.
package struct VdirReport {
    package let export: ExportReport
    /// The files that keep an old version of an item, because they hold other things too.
    package let outdatedFiles: [String]
}
