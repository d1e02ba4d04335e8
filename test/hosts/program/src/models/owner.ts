interface Address {
  street: string;
  zip: string;
  city: string;
}

export interface Owner {
  home: Address;
}
