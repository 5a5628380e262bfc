// The build keeps this in a file of its own, which only a workbook loads.
export { zipSync } from 'fflate';
export { default as readXlsxFile } from 'read-excel-file/universal';
