#![no_main]
#![expect(dead_code, reason = "the command has no library, so its modules come whole")]

#[path = "../../src/results/reader.rs"]
mod reader;
#[path = "../../src/results/record.rs"]
mod record;
#[path = "../../src/report/line.rs"]
mod report;

use reader::Reader;
use record::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for row in Reader::new(bytes).map_while(Result::ok) {
        let again = Reader::at(&bytes[row.place.byte as usize..], row.place).next();
        assert_eq!(again.unwrap().unwrap().report, row.report);
        if let Some(heading) = &row.heading {
            let line = serde_json::to_vec(&Record { heading, report: &row.report }).unwrap();
            assert_eq!(Reader::new(line.as_slice()).next().unwrap().unwrap().heading, row.heading);
        }
    }
});
