import CalSupport
import Foundation
import TestSupport
import Testing

struct OpenFileTests {
    @Test func aFileOfExactlyTheLimitIsReadAndALargerOneRefused() throws {
        let folder = try ScratchFolder()
        let path = try folder.write("12345", to: "a").path

        #expect(try FileSystem.read(path, limit: 5) == Array("12345".utf8))
        let error = #expect(throws: FileError.self) { try FileSystem.read(path, limit: 4) }
        #expect(error?.isTooLarge == true)
        withExtendedLifetime(folder) {}
    }

    @Test func aNonBlockingPipeCarriesMoreThanItHolds() throws {
        let pipe = try OpenFile.pipe(named: "pipe")
        defer { pipe.reader.close() }
        for end in [pipe.reader, pipe.writer] {
            try #require(fcntl(end.descriptor, F_SETFL, O_NONBLOCK) == 0)
        }

        let bytes = (0..<300_000).map { UInt8($0 % 251) }
        Thread.detachNewThread {
            try? pipe.writer.write(bytes)
            pipe.writer.close()
        }
        let arrivedWhole = try pipe.reader.readAll(limit: bytes.count) == bytes
        #expect(arrivedWhole)
    }

    @Test func failuresNameThePathTheActionAndTheRemedy() throws {
        let folder = try ScratchFolder()
        let missing = folder["missing/a"].path

        let reading = #expect(throws: FileError.self) { try OpenFile(missing, flags: O_RDONLY) }
        #expect(reading?.description == "\(missing): cannot read: no such file or directory; check the path")

        let writing = #expect(throws: FileError.self) { try OpenFile(missing, flags: O_WRONLY | O_CREAT) }
        #expect(writing?.action == "write")

        let readingFolder = #expect(throws: FileError.self) { try FileSystem.read(folder.url.path, limit: 1 << 20) }
        #expect(readingFolder?.reason == "cannot read: is a directory")
    }

    @Test func aFileThatIsOpenForReadingRefusesAWrite() throws {
        let folder = try ScratchFolder()
        let file = try OpenFile(folder.write("", to: "a").path, flags: O_RDONLY)
        defer { file.close() }

        let error = #expect(throws: FileError.self) { try file.write([1]) }
        #expect(error?.code == EBADF)
        #expect(error?.isClosedPipe == false)
        withExtendedLifetime(folder) {}
    }

    @Test(arguments: [EACCES: "check the permissions", EROFS: "check the permissions", ENOSPC: "free some space"])
    func theRemedyFitsTheCause(code: Int32, remedy: String) {
        #expect(FileError("write", "a", code: code).reason.hasSuffix("; \(remedy), or choose another place"))
    }
}
