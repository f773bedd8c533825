// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as metaV1 from './meta-v1.ts';

export type GroupVersionResource = {
  readonly group?: string;
  readonly resource?: string;
  readonly version?: string;
};

export type MigrationCondition = {
  readonly lastUpdateTime?: string;
  readonly message?: string;
  readonly reason?: string;
  readonly status?: string;
  readonly type?: string;
};

export type StorageVersionMigration = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: StorageVersionMigrationSpec;
  readonly status?: StorageVersionMigrationStatus;
};

export type StorageVersionMigrationSpec = {
  readonly continueToken?: string;
  readonly resource?: GroupVersionResource;
};

export type StorageVersionMigrationStatus = {
  readonly conditions?: readonly MigrationCondition[];
  readonly resourceVersion?: string;
};
